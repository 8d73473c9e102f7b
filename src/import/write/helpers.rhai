// The importer copies a paragraph of this file into a sketch if the sketch, or another paragraph, calls its function.

// JavaScript's null, where it has to differ from undefined, which is ().
fn Null.constructor() {}

fn orNothing(value) { if type_of(value) == "Null" { () } else { value } }

fn withNulls(value) {
    switch type_of(value) {
        "()" => { return null; }
        "array" => { for (item, i) in value { value[i] = withNulls(item); } }
        "map" => { for name in Object.keys(value) { value[name] = withNulls(value[name]); } }
    }
    value
}

fn printable(value) { if type_of(value) == "Null" { "null" } else { value ?? "undefined" } }

fn printableAll(values) { values.map(|value| printable(value)).join(" ") }

fn isObject(value) { !(type_of(value) in ["()", "Null", "bool", "number", "string"]) }

// p5's boolean.
fn isTrue(value) { if type_of(value) == "string" { value.toLowerCase() == "true" } else { boolean(value) } }

fn typeOf(value) {
    switch type_of(value) {
        "()" => "undefined",
        "bool" => "boolean",
        "number" => "number",
        "string" => "string",
        "Fn" => "function",
        _ => "object",
    }
}

fn className(value) {
    switch type_of(value) {
        "map" => "Object",
        "array" => "Array",
        "number" => "Number",
        "string" => "String",
        "bool" => "Boolean",
        "Fn" => "Function",
        _ => type_of(value),
    }
}

fn hasClosure(value, name) { methodsOf(value) != () && name in value && type_of(value[name]) == "Fn" }

fn hasMethod(value, name) { name in (methodsOf(value) ?? []) || hasClosure(value, name) }

fn hasMember(value, name) { name in (methodsOf(value) ?? []) || name in value }

fn hasIndex(list, index) { Object.hasOwn(list, index) }

fn hasItem(list, index) { Object.hasOwn(list, index) && list[toIndex(index)] != () }

fn keysOfItems(list) { Object.keys(list).filter(|index| list[toIndex(index)] != ()) }

// An array takes "2" as 2.
fn toIndex(key) { if type_of(key) == "string" && str(Number(key)) == key { Number(key) } else { key } }

fn deleteFrom(holder, key) {
    if type_of(holder) != "array" {
        holder.remove(key);
    } else if key < holder.length {
        holder[key] = ();
    }
}

fn toText(value) {
    switch type_of(value) {
        "string" => value,
        "()" => "undefined",
        "Null" => "null",
        "array" => joinItems(value, ","),
        "Map" | "Set" => `[object ${type_of(value)}]`,
        "number" | "bool" => `${value}`,
        _ => if methodsOf(value) == () || hasMethod(value, "toString") { toText(value.toString()) } else { "[object Object]" },
    }
}

fn joinItems(list, separator) {
    list.map(|item| { if orNothing(item) == () { "" } else { toText(item) } }).join(`${separator}`)
}

fn toPrimitive(value) {
    if !isObject(value) { value } else if hasMethod(value, "valueOf") { value.valueOf() } else { toText(value) }
}

fn toNumber(value) {
    switch type_of(value) {
        "number" => value,
        "Null" => 0,
        "Date" => value.getTime(),
        _ => Number(toPrimitive(value)),
    }
}

fn plus(a, b) {
    if type_of(a) == "number" && type_of(b) == "number" { return a + b; }
    a = toPrimitive(a);
    b = toPrimitive(b);
    if type_of(a) == "string" || type_of(b) == "string" { toText(a) + toText(b) } else { toNumber(a) + toNumber(b) }
}

// Below, at or above 0, or NaN where the two have no order.
fn order(a, b) {
    if type_of(a) == "string" && type_of(b) == "string" { return if a < b { -1 } else if a > b { 1 } else { 0 }; }
    a = if type_of(a) == "Date" { a.getTime() } else { toPrimitive(a) };
    b = if type_of(b) == "Date" { b.getTime() } else { toPrimitive(b) };
    if type_of(a) != "string" || type_of(b) != "string" {
        a = toNumber(a);
        b = toNumber(b);
    }
    if a < b { -1 } else if a > b { 1 } else if a == b { 0 } else { NaN }
}

fn orderAsText(a, b) { if a == () || b == () { Number(a == ()) - Number(b == ()) } else { order(toText(a), toText(b)) } }

fn toOrder(result) { if isNaN(toNumber(result)) { 0 } else { toNumber(result) } }

fn looselyEquals(a, b) {
    if a == b { return true; }
    if a == () || b == () || isObject(a) && isObject(b) { return false; }
    order(if isObject(a) { toPrimitive(a) } else { a }, if isObject(b) { toPrimitive(b) } else { b }) == 0
}

fn toWhole(number) { if isFinite(number) { trunc(number) } else { 0 } }

fn shiftInZeros(bits, count) { floor(toUint32(bits) / 2 ** (count & 31)) }

fn toInt32(number) { toWhole(number) | 0 }

fn toUint32(number) { (toInt32(number) + 4294967296) % 4294967296 }

fn toInt16(number) { (toWhole(number) << 16) >> 16 }

fn toUint16(number) { toWhole(number) & 65535 }

fn toInt8(number) { (toWhole(number) << 24) >> 24 }

fn toUint8(number) { toWhole(number) & 255 }

// A half goes to the even side.
fn toClampedByte(number) {
    if !(number > 0) { 0 } else if number > 255 { 255 } else if number % 2 == 0.5 { floor(number) } else { round(number) }
}

fn setLength(list, length) { list.pad(length, ()); list.truncate(length); }

fn copyInto(list, items, start) { for (item, i) in items { list[start + i] = item; } }

fn spliceAll(list, start, count, items) {
    let after = list.splice(start);
    let removed = after.splice(0, count);
    list.append(items);
    list.append(after);
    removed
}

fn takeNext(list) { #{ value: list[0] ?? (), done: list.splice(0, 1).length == 0 } }

fn minOf(numbers) { if numbers.length == 0 { Infinity } else { min(numbers) } }

fn maxOf(numbers) { if numbers.length == 0 { -Infinity } else { max(numbers) } }

// JSON leaves out a field that is undefined, and asks an object for its toJSON.
fn forJSON(value) {
    if hasMethod(value, "toJSON") { return forJSON(value.toJSON()); }
    if type_of(value) == "array" { return value.map(|item| forJSON(item)); }
    if methodsOf(value) == () { return orNothing(value); }
    Object.fromEntries(Object.entries(value).filter(|pair| pair[1] != ()).map(|pair| [pair[0], forJSON(pair[1])]))
}

// acos(-1) is half a turn in either angle mode.
fn sinInRadians(angle) { sin(angle * (acos(-1) / 3.141592653589793)) }

fn cosInRadians(angle) { cos(angle * (acos(-1) / 3.141592653589793)) }

fn tanInRadians(angle) { tan(angle * (acos(-1) / 3.141592653589793)) }

fn asinInRadians(ratio) { asin(ratio) * (3.141592653589793 / acos(-1)) }

fn acosInRadians(ratio) { acos(ratio) * (3.141592653589793 / acos(-1)) }

fn atanInRadians(ratio) { atan(ratio) * (3.141592653589793 / acos(-1)) }

fn atan2InRadians(y, x) { atan2(y, x) * (3.141592653589793 / acos(-1)) }

fn Vector_clone(v) { createVector(v.x, v.y) }

fn Vector_magnitude(v) { createVector(v.x, v.y).mag() }

fn Vector_magnitudeSquared(v) { v.x * v.x + v.y * v.y }

fn Vector_normalise(v) { let m = createVector(v.x, v.y).mag(); if m == 0 { createVector() } else { createVector(v.x / m, v.y / m) } }

fn Vector_add(a, b) { createVector(a.x + b.x, a.y + b.y) }

fn Vector_sub(a, b) { createVector(a.x - b.x, a.y - b.y) }

fn Vector_mult(v, n) { createVector(v.x * n, v.y * n) }

fn Vector_div(v, n) { createVector(v.x / n, v.y / n) }

fn Vector_neg(v) { createVector(0 - v.x, 0 - v.y) }

fn Vector_perp(v, negate) { if negate == true { createVector(v.y, -v.x) } else { createVector(-v.y, v.x) } }

fn Vector_dot(a, b) { a.x * b.x + a.y * b.y }

fn Vector_cross(a, b) { a.x * b.y - a.y * b.x }

fn Vector_cross3(a, b, c) { (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x) }

fn Vector_angle(a, b) { atan2(b.y - a.y, b.x - a.x) * (PI / acos(-1)) }

fn Vector_rotate(v, angle) { createVector(v.x, v.y).rotate(angle * (acos(-1) / PI)) }

fn Vector_rotateAbout(v, angle, p) { createVector(v.x - p.x, v.y - p.y).rotate(angle * (acos(-1) / PI)).add(p.x, p.y) }

fn Vector_into(v, target) { target.x = v.x; target.y = v.y; target }

fn Common_random(low, high) { random(low ?? 0, high ?? 1) }

fn Common_choose(choices) { random(choices) }

fn Common_clamp(n, low, high) { constrain(n, low, high) }
