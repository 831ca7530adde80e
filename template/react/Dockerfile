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
EXPOSE 3000
ENTRYPOINT ["node", "src/app.ts"]
CMD ["--bind", "0.0.0.0", "--data", "/data"]
