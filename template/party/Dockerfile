FROM node:24-slim AS build
WORKDIR /app
COPY . ./
RUN npm ci --no-audit --no-fund
RUN npm run build
# The page is built, so the bundler can go. The optional packages are mostly a second copy of Node.
RUN npm ci --omit=dev --omit=optional --ignore-scripts --no-audit --no-fund

FROM node:24-slim
WORKDIR /app
COPY --from=build /app ./
RUN install -d -o node -g node /data
ENV NODE_ENV=production
USER node
VOLUME /data
EXPOSE 2567
ENTRYPOINT ["node", "node_modules/parea/bin/parea.js", "serve"]
CMD ["--bind", "0.0.0.0", "--data", "/data"]
