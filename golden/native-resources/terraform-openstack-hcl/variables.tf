variable "owner" {
  type     = string
  default  = "accounts"
  nullable = false
}
