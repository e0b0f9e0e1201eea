# Build the jars first: ./mvnw -Dquick -DskipTests package
# The base needs Java 17 or later, and a POSIX shell.
ARG BASE_IMAGE=eclipse-temurin:17.0.17_10-jre-jammy
FROM ${BASE_IMAGE}

RUN mkdir -p /var/lib/culprit && chown 10001:10001 /var/lib/culprit
COPY app/target/lib /opt/culprit/lib
COPY app/target/culprit.jar /opt/culprit/
COPY culprit /opt/culprit/bin/

ENV PATH=/opt/culprit/bin:$PATH \
    LC_ALL=C.UTF-8 \
    XDG_STATE_HOME=/var/lib \
    JAVA_OPTS=-XX:MaxRAMPercentage=70
# A number, so that Kubernetes can see that it is not root.
USER 10001:10001
EXPOSE 8080
ENTRYPOINT ["culprit"]
CMD ["serve"]
