/** The names of the built files, which `build.mjs` fills in. */
declare const FILES: { engine: string; worker: string; icon: string };

declare module "*.md" {
  const text: string;
  export default text;
}
