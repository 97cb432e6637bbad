apiVersion: v1
kind: Service
metadata:
  name: machine
  labels:
    app.kubernetes.io/name: machine
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: service
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/name: machine
    app.kubernetes.io/managed-by: tosca-translate
  ports:
    - {name: tcp-80, port: 80, protocol: TCP, targetPort: 80}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: site--files
  labels:
    app.kubernetes.io/name: machine
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: service
data:
  files_default_conf_2kz2sxg0: |
    server {
      listen 80;
      root /usr/share/nginx/html;
    }
  files_index_html_1mld9w2a: |
    <h1>Hello</h1>
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: machine
  labels:
    app.kubernetes.io/name: machine
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: service
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: machine
      app.kubernetes.io/managed-by: tosca-translate
  template:
    metadata:
      labels:
        app.kubernetes.io/name: machine
        app.kubernetes.io/managed-by: tosca-translate
        app.kubernetes.io/instance: service
      annotations:
        tosca-translate/files: ad05f6db4d0f94f8
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: site
          image: nginx:1.27
          env:
            - name: GREETING
              value: Hello
            - name: PAGE
              value: /opt/tosca/files/files/index.html
          ports:
            - {containerPort: 80, protocol: TCP}
          readinessProbe:
            tcpSocket:
              port: 80
          volumeMounts:
            - name: site--files
              mountPath: /etc/nginx/conf.d/default.conf
              subPath: files/default.conf
            - name: site--files
              mountPath: /opt/tosca/files/files/index.html
              subPath: files/index.html
      volumes:
        - name: site--files
          configMap:
            name: site--files
            items:
              - {key: files_default_conf_2kz2sxg0, path: files/default.conf}
              - {key: files_index_html_1mld9w2a, path: files/index.html}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: machine--firewall
  labels:
    app.kubernetes.io/name: machine--firewall
    app.kubernetes.io/managed-by: tosca-translate
    app.kubernetes.io/instance: service
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: machine
      app.kubernetes.io/managed-by: tosca-translate
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/instance: service
      ports:
        - {protocol: TCP, port: 80}
