package client

import (
	"context"

	"github.com/paneward/paneward/internal/shim/wire"
)

// Call leaves an agent's call with the shim, and waits until the daemon returns it. Hanging up takes it back.
func (c *Client) Call(ctx context.Context, call wire.Call) (wire.Return, error) {
	reply, err := c.call(ctx, wire.Request{Op: wire.OpCall, Call: call})
	return reply.Return, err
}

// Return ends the wait of a call. It fails with wire.CodeChanged if the caller has gone.
func (c *Client) Return(ctx context.Context, result wire.Return) error {
	_, err := c.call(ctx, wire.Request{Op: wire.OpReturn, Return: result})
	return err
}
