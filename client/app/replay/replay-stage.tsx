import type { JSX } from "preact";
import type { GameUi } from "../../ui/game-client.ts";
import type { RoomProps } from "../../ui/room/room-props.ts";

/** A stored match as its viewer had it: on the game's page, or on the shared screen. */
export function ReplayStage({ ui, ...room }: RoomProps & { ui: GameUi }): JSX.Element {
  const { Play, Screen = Play } = ui;
  if (room.session.role !== "screen") return <Play {...room} />;
  return (
    <div class="screen replayed">
      <div class="stage">
        <Screen {...room} />
      </div>
    </div>
  );
}
