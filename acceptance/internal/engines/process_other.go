//go:build !linux

package engines

import "syscall"

// EndWithParent has no means here; the test's cleanup alone ends the servers.
func EndWithParent() *syscall.SysProcAttr { return nil }
