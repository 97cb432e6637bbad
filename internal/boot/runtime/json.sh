# tosca_json TEXT: prints it as a JSON string.
tosca_json() {
  tosca_text=$1 LC_ALL=C awk 'BEGIN {
    for (i = 1; i < 32; i++) escaped[sprintf("%c", i)] = sprintf("\\u%04x", i)
    escaped["\""] = "\\\""; escaped["\\"] = "\\\\"
    text = ENVIRON["tosca_text"]
    printf "\""
    for (i = 1; i <= length(text); i++) { c = substr(text, i, 1); printf "%s", (c in escaped) ? escaped[c] : c }
    printf "\""
  }'
}
