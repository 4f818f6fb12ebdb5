# From the top of the checkout: docker compose --file deploy/compose.yaml up --build
name: vitrine

services:
  vitrine:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    image: vitrine
    ports:
      - 127.0.0.1:8080:8080 # 8080:8080 serves the network
    environment: # passed on if they are set
      - VITRINE_TOKEN
      - GITHUB_TOKEN
    volumes:
      # The folder, because a mount of the file alone would miss an editor's saves.
      - ./config:/etc/vitrine:ro
      - data:/var/lib/vitrine
      # For a host source with `root: /host`:
      # - /:/host:ro,rslave
    restart: unless-stopped
    init: true # reaps what the programs of command sources leave behind
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:
