# Pass this file to Heat: openstack stack create -t template.yaml -e secrets.env.yaml NAME
parameters:
  api_token: not-a-real-token
