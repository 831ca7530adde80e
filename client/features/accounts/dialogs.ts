import "./accounts.css";

export { AccountDialog } from "./account-dialog.tsx";
export { ProfileDialog } from "./profile-dialog.tsx";
export { QuickDialog } from "./quick-dialog.tsx";
