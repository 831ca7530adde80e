import { CLIENT_FOLDER } from "./server/package-files.ts";
import { compressedTwins, pageConfig } from "./server/project/page-config.ts";

export default pageConfig(CLIENT_FOLDER, [compressedTwins()]);
