// Package parser is the front end: it reads TOSCA, checks it and lowers it to
// the neutral form of package ir.
package parser
