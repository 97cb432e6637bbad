package engines

import "syscall"

// EndWithParent keeps a test that panics or times out from leaving a server behind.
func EndWithParent() *syscall.SysProcAttr { return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }
