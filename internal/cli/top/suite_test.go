package top

import (
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

func TestTop(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Top")
}
