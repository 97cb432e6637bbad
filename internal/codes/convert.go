package codes

// Codes of writing a source anew, as YAML or Python.
var (
	NamedFiles = define("named-files", "The converted template names scripts or other files, which are written beside it only with `-o DIR/`.")
)
