FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/tablescribe && /opt/tablescribe/bin/pip install --no-cache-dir '/source[postgres,redis]'

FROM python:3.11-slim
COPY --from=build /opt/tablescribe /opt/tablescribe
RUN useradd --system tablescribe && install --directory --owner tablescribe /data
USER tablescribe
WORKDIR /data
VOLUME /data
ENV PATH=/opt/tablescribe/bin:$PATH TABLESCRIBE_DATABASE_URL=sqlite:////data/tablescribe.sqlite3
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["tablescribe"]
CMD ["serve", "--host", "0.0.0.0"]
