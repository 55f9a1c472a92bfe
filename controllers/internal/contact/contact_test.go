package contact_test

import (
	"context"
	"net/http"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-logr/logr/funcr"
	. "github.com/onsi/gomega"

	"github.com/paneward/paneward/controllers/internal/contact"
)

// server is away until a moment, and meanwhile answers with a status or, if that is zero, not at all.
type server struct {
	until  time.Time
	status int
	tries  int
}

func (s *server) RoundTrip(*http.Request) (*http.Response, error) {
	switch s.tries++; {
	case !time.Now().Before(s.until):
		return &http.Response{StatusCode: http.StatusOK, Body: http.NoBody}, nil
	case s.status == 0:
		return nil, syscall.ECONNREFUSED
	}
	return &http.Response{StatusCode: s.status, Body: http.NoBody}, nil
}

func get(ctx context.Context, c *contact.Contact, s *server, query string) (status int) {
	request, _ := http.NewRequestWithContext(ctx, http.MethodGet, "/apis?"+query, nil)
	response, err := c.Wrap(s).RoundTrip(request)
	if err != nil {
		return 0
	}
	defer response.Body.Close()
	return response.StatusCode
}

// These run on the virtual clock of synctest, which needs a plain test.
func TestFiveMinutesAway(t *testing.T) {
	for _, test := range []struct {
		name, query  string
		status       int
		held, counts bool
	}{
		{"a watch waits for a server that refuses", "watch=true", 0, true, true},
		{"a watch waits behind a load balancer", "watch=true", http.StatusBadGateway, true, true},
		{"a watch learns that its version is too new", "watch=true", http.StatusGatewayTimeout, false, false},
		{"any other request fails at once", "", 0, false, true},
		{"a full disk counts as a failure", "", http.StatusInsufficientStorage, false, true},
	} {
		t.Run(test.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				g, logged := NewWithT(t), []string{}
				c := contact.New(funcr.New(func(_, line string) { logged = append(logged, line) }, funcr.Options{}))
				s := &server{until: time.Now().Add(5 * time.Minute), status: test.status}
				status := get(t.Context(), c, s, test.query)
				g.Expect(c.LastOutage().IsZero()).To(Equal(!test.counts))
				if !test.held {
					g.Expect([]int{status, s.tries}).To(HaveExactElements(test.status, 1))
					return
				}
				g.Expect(status).To(Equal(http.StatusOK))
				g.Expect(time.Since(s.until)).To(BeNumerically("<=", 4*time.Second))
				g.Expect(s.tries).To(BeNumerically("<", 160))
				g.Expect(logged).To(HaveExactElements(ContainSubstring("is away"), ContainSubstring("is back")))
			})
		})
	}
}

func TestAWatchEndsWithItsContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		time.AfterFunc(time.Minute, cancel)
		c, s := contact.New(funcr.New(func(_, _ string) {}, funcr.Options{})), &server{until: time.Now().Add(time.Hour)}
		NewWithT(t).Expect(get(ctx, c, s, "watch=true")).To(BeZero())
	})
}

func TestStrayFailuresAreNoOutage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, c := NewWithT(t), contact.New(funcr.New(func(_, _ string) {}, funcr.Options{}))
		good, bad := &server{}, &server{until: time.Now().Add(time.Hour), status: http.StatusBadGateway}
		for range 10 {
			get(t.Context(), c, good, "")
			time.Sleep(2 * time.Second)
			get(t.Context(), c, bad, "")
		}
		g.Expect(c.LastOutage()).To(BeZero())
		time.Sleep(2 * time.Second)
		get(t.Context(), c, bad, "")
		g.Expect(c.LastOutage()).To(Equal(time.Now()))
	})
}
