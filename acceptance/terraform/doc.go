// Package terraform puts the Terraform backend's modules before OpenTofu and
// the real providers. Its tests need the build tag "acceptance".
package terraform
