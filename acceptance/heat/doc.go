// Package heat has the acceptance tests of the Heat backend. They create
// stacks in a real Heat engine (engine.py), in front of a pretend cloud (cloud.py).
package heat
