FROM python:3.11-slim AS build
RUN python -m venv /opt/shaka
COPY requirements/runtime.txt /source/
RUN /opt/shaka/bin/pip install --no-cache-dir --no-deps --requirement /source/runtime.txt
COPY . /source
RUN /opt/shaka/bin/pip install --no-cache-dir --no-deps /source

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home shaka && install -d -m 700 -o shaka /data
COPY --from=build /opt/shaka /opt/shaka
ENV PATH=/opt/shaka/bin:$PATH PYTHONUNBUFFERED=1 SHAKA_DATA_DIR=/data
USER 10001
WORKDIR /home/shaka
VOLUME /data
EXPOSE 8000
CMD ["shakaserver", "up", "--host", "0.0.0.0"]
