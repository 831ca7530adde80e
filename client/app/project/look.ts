// A project's build puts its logo and its stylesheet in the place of this file. See server/app/project/project-plugin.ts.
export const LOGO: string | undefined = undefined;
