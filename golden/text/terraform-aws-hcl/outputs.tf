output "literal" {
  value = "$${not.a.reference} %%{ endif }"
}

output "word" {
  value = "no"
}
