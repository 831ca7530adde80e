// People's scripts and service files call these. One may be added; one that goes or changes breaks them.
import { expect, test } from "vitest";
import { parea } from "../testing/command.ts";

const OPERATOR = "--server=VALUE $PAREA_SERVER --admin-token=VALUE $PAREA_ADMIN_TOKEN";
const SERVER = `
  --port=VALUE $PAREA_PORT
  --bind=VALUE $PAREA_BIND
  --data=VALUE $PAREA_DATA
  --database=VALUE $PAREA_DATABASE
  --redis=VALUE $PAREA_REDIS
  --peer-url=VALUE $PAREA_PEER_URL
  --process-name=VALUE $PAREA_PROCESS_NAME
  --content=VALUE $PAREA_CONTENT
  --studio $PAREA_STUDIO
  --no-studio $PAREA_NO_STUDIO
  --pack=VALUE $PAREA_PACK
  --allow-host=VALUE $PAREA_ALLOW_HOST
  --allow-origin=VALUE $PAREA_ALLOW_ORIGIN
  --public-url=VALUE $PAREA_PUBLIC_URL
  --trust-proxy=VALUE $PAREA_TRUST_PROXY
  --adopt=VALUE $PAREA_ADOPT
  --directory=VALUE $PAREA_DIRECTORY
  --name=VALUE $PAREA_NAME
  --no-announce $PAREA_NO_ANNOUNCE
  --no-listings $PAREA_NO_LISTINGS
  --admin-token=VALUE $PAREA_ADMIN_TOKEN
  --retention-days=VALUE $PAREA_RETENTION_DAYS
  --limit=VALUE $PAREA_LIMIT
  --log-level=VALUE $PAREA_LOG_LEVEL`;

/** Each command of release 59f448d with its arguments, and then its flags and their variables. */
const RELEASED = {
  host: SERVER,
  serve: SERVER,
  "backup <file>": "--data=VALUE $PAREA_DATA",
  "to-postgres": "--data=VALUE $PAREA_DATA --database=VALUE $PAREA_DATABASE",
  "close-room <code>": OPERATOR,
  "remove-name <name>": OPERATOR,
  "remove-score <match>": OPERATOR,
  "delete-account <name>": OPERATOR,
  find: "--wait=VALUE --json",
  mines: "--seed=VALUE --board=VALUE",
  quest: "--mode=VALUE --seed=VALUE --pack=VALUE --data=VALUE $PAREA_DATA",
  "simulate <game>": `--games=VALUE --players=VALUE --strength=VALUE --config=VALUE --pack=VALUE
    --seed=VALUE --json`,
  "generate <WxH/N>": "--no-guess --count=VALUE --seed=VALUE",
  "inspect <path>": "--json",
  "convert <in> <out>": "--size=VALUE --force",
  "heightmap <size> <out>": "--seed=VALUE --min=VALUE --max=VALUE --cell=VALUE",
  "island <out>": "--seed=VALUE --force",
  "verify <file>": "",
  "new <name>": "--no-install",
  dev: SERVER,
  build: "",
};

/** What a page of help offers, spelt as above. The names of values are free to change. */
function offeredIn(help) {
  const flags = [...help.matchAll(/^ {2}(?:-\w, )?(--[\w-]+)( <)?/gm)];
  return [
    ...flags.map(([, flag, takesValue]) => (takesValue ? `${flag}=VALUE` : flag)),
    ...[...help.matchAll(/env:\s+(\w+)/g)].map(([, variable]) => `$${variable}`),
  ];
}

const argumentsIn = (usage) => usage.match(/<.*?>/g) ?? [];

test.concurrent.for(Object.entries(RELEASED))(
  "`parea %s` takes what it always has",
  async ([usage, flags]) => {
    const [command] = usage.split(" ");
    const { stdout: help } = await parea([command, "--help"]);
    const [usageLine] = help.split("\n");
    expect(usageLine).toContain(`Usage: parea ${command} `);
    expect(argumentsIn(usageLine)).toHaveLength(argumentsIn(usage).length);
    expect(offeredIn(help)).toEqual(expect.arrayContaining(flags.match(/\S+/g) ?? []));
  },
);

test.for(["--version", "-V"])("`parea %s` prints the version", async (flag) => {
  expect(await parea([flag])).toMatchObject({ status: 0, stdout: expect.stringMatching(/^\d+\.\d+\.\d+/) });
});
