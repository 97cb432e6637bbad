output "first_zone" {
  value = var.zones[0]
}
