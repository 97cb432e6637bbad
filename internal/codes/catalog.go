package codes

// Codes of catalog packages.
var (
	CatalogPackage = define("catalog-package", "The package is malformed, or it lacks a file that it names. `tosca-translate catalog create` writes a sound one.")
	CatalogVersion = define("catalog-version", "The package has a newer format than this release knows. Use a newer release, or create the package again with this one.")
)
