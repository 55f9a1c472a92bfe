package channel

import (
	"os"

	"golang.org/x/sys/unix"
)

const blockSize = 4096

// freeStart gives back the disk space of the whole blocks among a file's first bytes.
func freeStart(file *os.File, length int64) error {
	// The argument of this call has the layout of Fstore_t's start.
	return unix.FcntlFstore(file.Fd(), unix.F_PUNCHHOLE, &unix.Fstore_t{Length: length - length%blockSize})
}
