// What the frame gives an editor.
import type { Files } from "../../../shared/features/studio/codec.ts";
import type { Session } from "./session.ts";

export interface EditorProps {
  /** It is ready, and the same for as long as the editor lives. */
  session: Session;
}

export interface StarterProps {
  /** As typed so far. */
  name: string;
  /** Makes the thing and opens it, or shows why not. */
  create: (files: () => Files | Promise<Files>) => void;
}
