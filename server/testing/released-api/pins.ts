// The files beside this one say what release 59f448d declared, and tsc holds the built package to it.
// Each pin is `<today's type, the released type>`. Where a released type names another that is pinned, it
// names today's, as a program would. Released methods are written as properties, since tsc compares only
// those strictly.

/** What a program is given, to read or to call. It may gain members, and optional parameters. */
export declare function given<Now extends Then, Then>(this: Faultless<Lost<Now, Then>>): void;

/** What a program also makes or implements. It may gain only optional members. */
export declare function made<Now extends Then, Then>(
  this: Faultless<Lost<Now, Then> | (Then extends Strict<Now> ? never : "it refuses what it used to take")>,
): void;

/** Stands for a type that the program chooses. */
export type Own<Name> = { own: Name };

/** Fails the call, with the faults in tsc's message. */
type Faultless<Faults> = [Faults] extends [never] ? void : { faults: Faults };

type Callable = (...args: never) => unknown;

/** The same type, with its methods as properties. */
type Strict<T> = { [Key in keyof T]: AsProperty<T[Key]> };
type AsProperty<T> = T extends (...args: infer Args) => infer Result ? (...args: Args) => Result : T;

/** The paths of the parameters and optional members that have gone, which assignability lets pass. */
type Lost<Now, Then, Path extends string = "lost "> = Path extends `${Step}${Step}${Step}${Step}`
  ? never
  : IsSame<NonNullable<Now>, NonNullable<Then>> extends true
    ? never
    : Then extends object
      ? LostMembers<Members<Now>, Members<Then>, Path>
      : never;

/** tsc compares two deferred conditions by identity. It spares `Lost` a walk through Phaser, zod and the DOM. */
type IsSame<A, B> = (<T>() => T extends A ? 1 : 0) extends <T>() => T extends B ? 1 : 0 ? true : false;

/** Types can contain themselves, so `Lost` stops after four of these. */
type Step = `${string}.${string}`;

type LostMembers<Now, Then, Path extends string> = {
  [Key in keyof Then & string]: Key extends KeysOf<Now>
    ? Lost<ValueAt<Now, Key>, Then[Key], `${Path}.${Key}`>
    : `${Path}.${Key}`;
}[keyof Then & string];

type Members<T> = T extends Callable
  ? Positions<Parameters<T>> & { result: ReturnType<T> }
  : T extends abstract new (...args: infer Args) => unknown
    ? Positions<Args>
    : T extends readonly (infer Item)[]
      ? { item: Item }
      : T;

type Positions<Args> = Pick<Args, keyof Args & `${number}`>;
type KeysOf<Union> = Union extends unknown ? keyof Union : never;
type ValueAt<Union, Key> = Union extends unknown ? Union[Key & keyof Union] : never;
