export class Sheet {
  rows = []; // fails: syntax
}
