export const Editor = (): null => null;
export const Starter = (): null => null;
