output "orders" {
  value = openstack_objectstorage_container_v1.orders.name
}
