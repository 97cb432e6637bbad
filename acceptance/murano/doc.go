// Package murano has the acceptance tests of catalog packages. They put each
// through Murano's own loader and contracts (loader.py), and what Murano would
// then send through a real Heat engine (../heat/engine.py).
package murano
