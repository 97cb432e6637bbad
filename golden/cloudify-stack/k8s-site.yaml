k8s:
  server_images: {server: "ubuntu:24.04"}
