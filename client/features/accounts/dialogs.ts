import "./accounts.css";

export { AccountDialog, ResetDialog } from "./account-dialog.tsx";
export { ProfileDialog } from "./profile-dialog.tsx";
export { QuickDialog } from "./quick-dialog.tsx";
