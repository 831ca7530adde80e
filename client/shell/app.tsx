import type { JSX } from "preact";
import { Entrance } from "./entrance.tsx";
import { currentCode } from "./host.ts";
import { Lobby } from "./lobby.tsx";
import { Notices } from "./notice.tsx";

export function App(): JSX.Element {
  const code = currentCode.value;
  return (
    <>
      {code === null ? <Lobby /> : <Entrance key={code} code={code} />}
      <Notices />
    </>
  );
}
