FROM python:3.11-slim
WORKDIR /app
COPY . .
# Bytecode is compiled now, or each worker would spend seconds on it at every start.
RUN python -m venv .uv \
    && .uv/bin/pip install --no-cache-dir uv==0.13.15 \
    && .uv/bin/uv sync --locked --no-dev --no-editable --no-cache --compile-bytecode \
    && rm -r .uv
ENV PATH="/app/.venv/bin:$PATH"
USER 65534
EXPOSE 8000
CMD ["cipherday", "--host", "0.0.0.0", "--require-redis-url"]
