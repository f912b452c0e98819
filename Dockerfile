FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/opt/praetorium uv sync --no-dev --no-editable --compile-bytecode

FROM python:3.11-slim
COPY --from=build /opt/praetorium /opt/praetorium
RUN useradd --create-home --home-dir /data praetorium
USER praetorium
ENV PATH=/opt/praetorium/bin:$PATH PRAETORIUM_HOME=/data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["praetorium"]
CMD ["up", "--host", "0.0.0.0"]
