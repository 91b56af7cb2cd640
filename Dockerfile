FROM eclipse-temurin:17.0.15_6-jdk-noble AS build
WORKDIR /source
COPY . .
RUN ./mvnw -B -q -Dquick -DskipTests -Darchive.skip package

FROM eclipse-temurin:17.0.15_6-jre-noble
RUN useradd --system --create-home queuetally && install -d -o queuetally /var/lib/queuetally
COPY --from=build /source/app/target/queuetally /opt/queuetally
ENV PATH=/opt/queuetally/bin:$PATH \
    QUEUETALLY_DATA_DIR=/var/lib/queuetally \
    QUEUETALLY_HTTP_HOST=0.0.0.0
# A container would write a class-data archive at every stop, and never read one.
ENV XDG_CACHE_HOME=/dev/null
USER queuetally
VOLUME /var/lib/queuetally
EXPOSE 8470
ENTRYPOINT ["queuetally"]
CMD ["run"]
