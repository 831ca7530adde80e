FROM node:24-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . ./
RUN node tools/scripts/build.js
# The optional packages are mostly a second copy of Node.
RUN npm ci --omit=dev --omit=optional --ignore-scripts --no-audit --no-fund

FROM node:24-slim
WORKDIR /app
COPY --from=build /app/package.json /app/LICENSE ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/bin bin
COPY --from=build /app/content content
COPY --from=build /app/dist dist
RUN ln -s /app/bin/parea.js /usr/local/bin/parea && install -d -o node -g node /data
ENV NODE_ENV=production PAREA_BIND=0.0.0.0 PAREA_PORT=2567 PAREA_DATA=/data
USER node
VOLUME /data
EXPOSE 2567
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PAREA_PORT}/healthz`).then((reply) => process.exit(reply.ok ? 0 : 1))"]
ENTRYPOINT ["parea"]
CMD ["serve"]
