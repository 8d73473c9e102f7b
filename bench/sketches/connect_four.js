// Minimax weighs every column of a new connect-four position each frame.
const cols = 7;
const rows = 6;
const cell = 70;
const directions = [{ x: 1, y: 0 }, { x: 0, y: 1 }, { x: 1, y: 1 }, { x: 1, y: -1 }];
let board = [];

function opponent(player) {
    return player === "red" ? "gold" : "red";
}

function freeRow(col) {
    return board[col].indexOf("");
}

function legalMoves() {
    return [0, 1, 2, 3, 4, 5, 6].filter(col => freeRow(col) !== -1);
}

function rateLine(col, row, dir) {
    let reds = 0;
    let golds = 0;
    for (let k = 0; k < 4; k++) {
        let piece = board[col + dir.x * k][row + dir.y * k];
        if (piece === "red") {
            reds++;
        } else if (piece === "gold") {
            golds++;
        }
    }
    if (reds > 0 && golds > 0) {
        return 0;
    }
    return reds * reds * reds - golds * golds * golds;
}

function rateBoard() {
    let score = 0;
    for (let col = 0; col < cols; col++) {
        for (let row = 0; row < rows; row++) {
            for (let dir of directions) {
                let endRow = row + dir.y * 3;
                if (col + dir.x * 3 < cols && endRow >= 0 && endRow < rows) {
                    score += rateLine(col, row, dir);
                }
            }
        }
    }
    return score;
}

function tryMove(col, player, depth) {
    let row = freeRow(col);
    board[col][row] = player;
    let score = depth === 0 ? rateBoard() : bestScore(opponent(player), depth - 1);
    board[col][row] = "";
    return score;
}

function bestScore(player, depth) {
    let scores = legalMoves().map(col => tryMove(col, player, depth));
    return player === "red" ? max(scores) : min(scores);
}

function deal() {
    board = [];
    for (let col = 0; col < cols; col++) {
        board.push(new Array(rows).fill(""));
    }
    let player = "red";
    for (let i = 0; i < 10; i++) {
        let col = random(legalMoves());
        board[col][freeRow(col)] = player;
        player = opponent(player);
    }
}

function setup() {
    createCanvas(cols * cell, (rows + 1) * cell);
}

function draw() {
    deal();
    background(30, 60, 150);
    noStroke();
    for (let col of legalMoves()) {
        let score = tryMove(col, "red", 3);
        fill(score >= 0 ? "lightgreen" : "pink");
        rect(col * cell + 15, cell / 2, cell - 30, constrain(-score, -30, 30));
    }
    for (let col = 0; col < cols; col++) {
        for (let row = 0; row < rows; row++) {
            fill(board[col][row] === "" ? "white" : board[col][row]);
            circle((col + 0.5) * cell, height - (row + 0.5) * cell, cell * 0.8);
        }
    }
}
