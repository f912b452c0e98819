# One container behind automatic HTTPS, on a small server: see docs/hosting/container.md.
services:
  site:
    build: .
    restart: unless-stopped
    volumes: [data:/data]
    environment:
      PRAETORIUM_URL: https://${DOMAIN:?Put DOMAIN in .env}
      # No port is published, so only the proxy can reach it.
      PRAETORIUM_PROXY: "*"

  proxy:
    image: caddy:2
    restart: unless-stopped
    command: caddy reverse-proxy --from ${DOMAIN} --to site:8000
    ports: ["80:80", "443:443"]
    volumes: [certificates:/data]

volumes:
  data:
  certificates:
