//go:build !linux

package cluster

import "syscall"

// endWithParent has no means here; the test's cleanup alone ends the servers.
func endWithParent() *syscall.SysProcAttr { return nil }
