import { CLIENT_FOLDER } from "./server/base/package-files.ts";
import { compressedTwins, pageConfig } from "./server/app/project/page-config.ts";

export default pageConfig(CLIENT_FOLDER, [compressedTwins()]);
