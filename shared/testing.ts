// "parea/testing": the test kit. It throws plain errors, so it suits any test runner.
export { checkGame, type Trial } from "./core/testing/conformance.ts";
export { Table } from "./core/testing/table.ts";
export { TickTable } from "./core/testing/tick-table.ts";
