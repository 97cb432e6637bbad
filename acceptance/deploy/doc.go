// Package deploy tests the commands that deploy and remove with the real
// clients: on Heat's API, on moto, and on a Kubernetes API server.
package deploy
