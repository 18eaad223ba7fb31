# The daemon and a simulated lab. See docs/docker.md.
x-build: &build
  context: ..
  dockerfile: docker/Dockerfile
  args:
    BASE: ${REPLAYD_BASE_IMAGE:-eclipse-temurin:25-jre}

services:
  lab:
    build:
      <<: *build
      target: lab
    volumes:
      - lab:/lab

  daemon:
    build:
      <<: *build
      target: daemon
    depends_on:
      lab:
        condition: service_healthy
    ports:
      # The API is plain HTTP.
      - 127.0.0.1:8140:8140
    volumes:
      # lab.yml names its key and known_hosts by absolute paths, so both services have this folder at one path.
      - lab:/lab:ro
      - data:/data
    # On SIGTERM the daemon puts the guest's files back before it ends.
    stop_grace_period: 2m

volumes:
  lab:
  data:
