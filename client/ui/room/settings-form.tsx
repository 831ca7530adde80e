// A game's settings, drawn from the JSON Schema of its config.
import { Fragment, type JSX } from "preact";
import { FileInput } from "../file-input.tsx";

/** A property of the schema, with the `.meta()` that a game can give it. */
export interface Setting {
  type?: string;
  enum?: string[];
  default?: unknown;
  minimum?: number;
  maximum?: number;
  title?: string;
  description?: string;
  /** Settings with one group fold away under its name. */
  group?: string;
  /** A few words on each choice. */
  notes?: Record<string, string>;
  /** Settings that are emptied when this one is set. */
  replaces?: string[];
  multiline?: boolean;
  /** The label of a button that sets it from files. */
  upload?: string;
  /** It applies only while each setting named here has one of these values. */
  only?: Record<string, unknown[]>;
  /** For programs only. */
  hidden?: boolean;
}

export type Values = Record<string, unknown>;

/** Stands in for a value that is set, but that the page may not know. */
export const SECRET = Symbol("secret");

function withValue(values: Values, key: string, setting: Setting, value: unknown): Values {
  const dropped = [key, ...(value === undefined ? [] : (setting.replaces ?? []))];
  const rest = Object.fromEntries(Object.entries(values).filter(([other]) => !dropped.includes(other)));
  return value === undefined ? rest : { ...rest, [key]: value };
}

export function applies({ only = {} }: Setting, values: Values): boolean {
  return Object.entries(only).every(([key, allowed]) => allowed.includes(values[key]));
}

/** Less the values that these changes replace, and those that no longer apply. */
export function withValues(values: Values, changes: Values, settings: Record<string, Setting>): Values {
  let all = values;
  for (const [key, value] of Object.entries(changes)) all = withValue(all, key, settings[key] ?? {}, value);
  return Object.fromEntries(Object.entries(all).filter(([key]) => applies(settings[key] ?? {}, all)));
}

interface FormProps {
  /** Keeps its radio buttons apart from another form's. */
  name?: string;
  settings: Record<string, Setting>;
  values: Values;
  /** `isDone` is false while the user is still typing. */
  onChange: (values: Values, isDone: boolean) => void;
  /** The focus has left a typed setting, or a group, whose settings may make sense only together. */
  onTyped?: () => void;
  onFiles?: (files: File[]) => void;
}

export function SettingsForm({
  name = "setting",
  settings,
  values,
  onChange,
  onTyped,
  onFiles,
}: FormProps): JSX.Element {
  const shown = Object.entries(settings).filter(
    ([, setting]) =>
      (setting.upload || setting.enum?.length !== 1) && !setting.hidden && applies(setting, values),
  );
  const fieldsOf = (group: string | undefined): JSX.Element[] =>
    shown
      .filter(([, setting]) => setting.group === group)
      .map(([key, setting]) => {
        const isReplaced = setting.replaces?.some((other) => other in values);
        const value = values[key] ?? (isReplaced ? undefined : setting.default);
        const set: FieldProps["set"] = (next, isDone) =>
          onChange(withValues(values, { [key]: next }, settings), isDone);
        return (
          <Fragment key={key}>
            {!(setting.upload && setting.enum) && (
              <Field
                name={key}
                form={name}
                setting={setting}
                value={value}
                set={set}
                onBlur={group ? undefined : onTyped}
              />
            )}
            {setting.upload && onFiles && (
              <Upload setting={setting} upload={onFiles} choose={(choice) => set(choice, true)} />
            )}
          </Fragment>
        );
      });
  const groups = [...new Set(shown.flatMap(([, setting]) => setting.group ?? []))];

  return (
    <>
      {fieldsOf(undefined)}
      <div hidden={groups.length === 0}>
        {groups.map((group) => (
          <details
            key={group}
            onFocusOut={({ currentTarget, relatedTarget }) =>
              currentTarget.contains(relatedTarget as Node) || onTyped?.()
            }
          >
            <summary>{group}</summary>
            <div class="fields">{fieldsOf(group)}</div>
          </details>
        ))}
      </div>
    </>
  );
}

interface FieldProps {
  name: string;
  form: string;
  setting: Setting;
  value: unknown;
  set: (value: unknown, isDone: boolean) => void;
  onBlur: (() => void) | undefined;
}

function Field(props: FieldProps): JSX.Element {
  const { name, setting, value, set, onBlur } = props;
  const title = setting.title ?? name;
  if (setting.enum) return <OneOf {...props} />;
  if (setting.type === "boolean") {
    return (
      <label class="switch">
        <input
          type="checkbox"
          checked={value === true}
          onChange={(event) =>
            set(event.currentTarget.checked || (setting.default === true ? false : undefined), true)
          }
        />
        <span>
          {title} <small class="soft">{setting.description}</small>
        </span>
      </label>
    );
  }
  if (value === SECRET) {
    return (
      <p class="row">
        <span class="grow">{title}: set, and secret until the end.</span>
        <button type="button" onClick={() => set(undefined, true)}>
          Clear {title.toLowerCase()}
        </button>
      </p>
    );
  }

  const isNumber = setting.type === "integer" || setting.type === "number";
  const field = {
    onBlur,
    value: typeof value === "string" || typeof value === "number" ? value : "",
    onInput: ({ currentTarget: { value: text } }: { currentTarget: { value: string } }) =>
      set(text === "" ? undefined : isNumber ? Number(text) : text, false),
  };
  return (
    <label class="field">
      <span>{title}</span>
      {setting.multiline && <textarea rows={5} spellcheck={false} {...field} />}
      {isNumber && <input type="number" min={setting.minimum} max={setting.maximum} {...field} />}
      {!setting.multiline && !isNumber && <input type="text" autocomplete="off" {...field} />}
      {setting.description && <small class="soft">{setting.description}</small>}
    </label>
  );
}

interface UploadProps {
  setting: Setting;
  upload: (files: File[]) => void;
  choose: (choice: string) => void;
}

function Upload({ setting, upload, choose }: UploadProps): JSX.Element {
  return (
    <div class="row wrap whole">
      <label class="button upload">
        {setting.upload}
        <FileInput onFiles={upload} />
      </label>
      {setting.enum?.map((choice) => (
        <button key={choice} type="button" class="quiet" onClick={() => choose(choice)}>
          Use {choice}
        </button>
      ))}
    </div>
  );
}

function OneOf({ name, form, setting, value, set }: FieldProps): JSX.Element {
  return (
    <fieldset>
      <legend>{setting.title ?? name}</legend>
      <div class="choices">
        {setting.enum?.map((choice) => (
          <label key={choice} class="choice">
            <input
              type="radio"
              name={`${form} ${name}`}
              checked={choice === value}
              onChange={() => set(choice, true)}
            />
            <strong>{choice}</strong>
            <small>{setting.notes?.[choice]}</small>
          </label>
        ))}
      </div>
    </fieldset>
  );
}
