FROM python:3.13-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY service service
COPY workers workers
RUN python -m venv /opt/rami \
    && /opt/rami/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.13-slim
COPY --from=build /opt/rami /opt/rami
# A new volume takes its owner from the folder that it covers.
RUN useradd --uid 10001 rami && install -d -o rami -m 700 /data /archive
USER 10001
ENV PATH=/opt/rami/bin:$PATH RAMI_DATA_DIR=/data
EXPOSE 8000
CMD ["rami", "api", "--host", "0.0.0.0", "--port", "8000"]
