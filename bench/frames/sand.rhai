let grid;
let cols = 400;
let rows = 300;

fn emptyGrid() {
    let columns = Array(cols);
    for i in 0..cols {
        columns[i] = Array(rows).fill(0);
    }
    return columns;
}

fn isFree(i, j) {
    return i >= 0 && i < cols && j < rows && grid[i][j] == 0;
}

fn setup() {
    createCanvas(cols, rows);
    pixelDensity(1);
    grid = emptyGrid();
    for i in 0..40000 {
        grid[floor(random(cols))][floor(random(rows))] = floor(random(80, 256));
    }
}

fn draw() {
    for step in 0..2 {
        let next = emptyGrid();
        for i in 0..cols {
            for j in 0..rows {
                let grain = grid[i][j];
                if grain > 0 {
                    let side = if random(1) < 0.5 { -1 } else { 1 };
                    if isFree(i, j + 1) {
                        next[i][j + 1] = grain;
                    } else if isFree(i + side, j + 1) {
                        next[i + side][j + 1] = grain;
                    } else {
                        next[i][j] = grain;
                    }
                }
            }
        }
        grid = next;
    }
    loadPixels();
    for i in 0..cols {
        for j in 0..rows {
            let index = 4 * (j * cols + i);
            pixels[index] = grid[i][j];
            pixels[index + 1] = grid[i][j] * 0.8;
            pixels[index + 2] = 30;
            pixels[index + 3] = 255;
        }
    }
    updatePixels();
}
