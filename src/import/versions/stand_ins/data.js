function concatV1(first, second) {
  return first.concat(second);
}

function reverseV1(items) {
  items.reverse();
  return items;
}

function joinV1(items, separator = ",") {
  return items.join(separator);
}

function splitV1(words, separator) {
  return words.split(separator);
}

function trimV1(words) {
  return Array.isArray(words) ? words.map(item => item.trim()) : words.trim();
}

function createStringDictV1(first = {}, value = null) {
  return new DictV1(first, value);
}

function createNumberDictV1(first = {}, value = null) {
  return new DictV1(first, value);
}

// Made from a map, or from one key and its value.
class DictV1 {
  constructor(first, value) {
    this.data = value === null ? first : {};
    if (value !== null) this.data[first] = value;
  }
  size() {
    return Object.keys(this.data).length;
  }
  hasKey(name) {
    return this.data.hasOwnProperty(name);
  }
  get(name) {
    return this.data[name];
  }
  set(name, value) {
    if (this.hasKey(name)) this.data[name] = value;
  }
  create(first, value = null) {
    const added = new DictV1(first, value).data;
    for (const name of Object.keys(added)) this.data[name] = added[name];
  }
  clear() {
    this.data = {};
  }
  remove(name) {
    delete this.data[name];
  }
  print() {
    for (const name of Object.keys(this.data)) console.log(`key:${name} value:${this.data[name]}`);
  }
  add(name, amount) {
    if (this.hasKey(name)) this.data[name] += amount;
  }
  sub(name, amount) {
    if (this.hasKey(name)) this.data[name] -= amount;
  }
  mult(name, amount) {
    if (this.hasKey(name)) this.data[name] *= amount;
  }
  div(name, amount) {
    if (this.hasKey(name)) this.data[name] /= amount;
  }
  minValue() {
    return min(Object.values(this.data));
  }
  maxValue() {
    return max(Object.values(this.data));
  }
  minKey() {
    return Object.keys(this.data).reduce((least, name) => (name < least ? name : least));
  }
  maxKey() {
    return Object.keys(this.data).reduce((most, name) => (name > most ? name : most));
  }
}
