apis:
  - name: orders
    spec: openapi.yaml
    start: python3 service.py --port $PORT
    ready: /health
