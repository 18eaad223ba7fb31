# From the repository's root, after `mvn package`: docker build -f docker/Dockerfile -t replayd .
ARG BASE=eclipse-temurin:25-jre

FROM ${BASE} AS common
RUN useradd --uid 8140 --create-home replayd && install -d -o replayd -g replayd /data /lab
ADD target/replayd.tar.gz /opt/
ENV PATH=/opt/replayd/bin:$PATH
VOLUME /lab
USER 8140
ENTRYPOINT ["replayd"]

# The simulated lab. It writes /lab/lab.yml, which calls this host "lab", once it is ready.
FROM common AS lab
HEALTHCHECK --interval=2s --start-period=1m CMD ["test", "-e", "/lab/lab.yml"]
CMD ["sim", "--dir", "/lab", "--qm", "ssh", "--listen", "0.0.0.0=lab"]

FROM common AS daemon
ENV REPLAYD_HOME=/data
VOLUME /data
EXPOSE 8140
HEALTHCHECK --interval=10s --timeout=20s --start-period=1m CMD ["replayd", "status"]
CMD ["serve", "--config", "/lab/lab.yml", "--bind", "0.0.0.0"]
