// The front end: signing in, and the way into a room.
import "./style.css";
import { type ApiError, connect, type Room } from "parea/net";
import { useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import { Match } from "./match.tsx";
import game from "./rules.ts";

const user: { name: string } | null = await (await fetch("/me")).json();
const invitation = new URLSearchParams(location.search).get("room") || undefined;

function App() {
  return (
    <main>
      <header>
        <h1>
          <a href="/">{game.title}</a>
        </h1>
        {user && (
          <form method="post" action="/sign-out">
            <button className="quiet">Sign out {user.name}</button>
          </form>
        )}
      </header>
      {user ? <Entrance /> : <SignIn />}
      <News />
    </main>
  );
}

function SignIn() {
  return (
    <form method="post" action="/sign-in" className="row">
      <input type="hidden" name="room" value={invitation ?? ""} />
      <label>
        Your name <input name="name" required maxLength={32} autoFocus />
      </label>
      <button>Sign in</button>
    </form>
  );
}

/** Takes a seat, or watches where there is none to be had. */
async function seatOrWatch(code?: string): Promise<Room<typeof game>> {
  try {
    return await connect(game, { url: "/play", code });
  } catch (why) {
    if (!["full", "wrong-phase"].includes((why as ApiError).code)) throw why;
    return connect(game, { url: "/play", code, watch: true });
  }
}

function Entrance() {
  const [room, setRoom] = useState<Room<typeof game>>();
  const [isEntering, setIsEntering] = useState(false);
  const [error, setError] = useState("");

  /** Without a code it makes a room. Whoever is signed in gets their own seat back, after a reload or on another device. */
  async function enter(code?: string) {
    setIsEntering(true);
    setError("");
    room?.close();
    setRoom(undefined);
    try {
      const entered = await seatOrWatch(code);
      history.replaceState(null, "", `?room=${entered.code}`);
      setRoom(entered);
    } catch (why) {
      setError((why as Error).message);
    }
    setIsEntering(false);
  }

  useEffect(() => {
    if (invitation) enter(invitation);
  }, []);

  if (room) return <Match room={room} enterAgain={() => enter(room.code)} />;
  return (
    <>
      <button disabled={isEntering} onClick={() => enter()}>
        New match
      </button>
      <p role="alert">{error}</p>
    </>
  );
}

/** The last line from the app's own WebSocket. */
function News() {
  const [line, setLine] = useState("");
  useEffect(() => {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}/news`);
    socket.addEventListener("message", ({ data }) => setLine(data));
    return () => socket.close();
  }, []);
  return <footer>{line}</footer>;
}

createRoot(document.querySelector("#root") as HTMLElement).render(<App />);
