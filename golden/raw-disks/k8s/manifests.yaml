apiVersion: v1
kind: Service
metadata:
  name: store
  labels:
    app.kubernetes.io/name: store
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: raw-disks
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/name: store
    app.kubernetes.io/managed-by: tosca-translate
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: store
  labels:
    app.kubernetes.io/name: store
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: raw-disks
spec:
  replicas: 2
  serviceName: store
  podManagementPolicy: Parallel
  selector:
    matchLabels:
      app.kubernetes.io/name: store
      app.kubernetes.io/managed-by: tosca-translate
  template:
    metadata:
      labels:
        app.kubernetes.io/name: store
        app.kubernetes.io/managed-by: tosca-translate
        app.kubernetes.io/instance: raw-disks
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: store
          image: debian:12
          command:
            - sh
            - "-c"
            - |
              trap 'exit 0' TERM INT
              while :; do sleep 3600 & wait $!; done
          volumeDevices:
            - name: disk--claim
              devicePath: /dev/disk
  volumeClaimTemplates:
    - metadata:
        name: disk--claim
      spec:
        accessModes: [ReadWriteOnce]
        volumeMode: Block
        resources:
          requests:
            storage: 10Gi
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: store--firewall
  labels:
    app.kubernetes.io/name: store--firewall
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: raw-disks
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: store
      app.kubernetes.io/managed-by: tosca-translate
  policyTypes: [Ingress]
