// Minimax weighs every column of a new connect-four position each frame.
const cols = 7;
const rows = 6;
const cell = 70;
const directions = [#{ x: 1, y: 0 }, #{ x: 0, y: 1 }, #{ x: 1, y: 1 }, #{ x: 1, y: -1 }];
let board = [];

fn opponent(player) {
    return if player == "red" { "gold" } else { "red" };
}

fn freeRow(col) {
    return board[col].indexOf("");
}

fn legalMoves() {
    return [0, 1, 2, 3, 4, 5, 6].filter(|col| freeRow(col) != -1);
}

fn rateLine(col, row, dir) {
    let reds = 0;
    let golds = 0;
    for k in 0..4 {
        let piece = board[col + dir.x * k][row + dir.y * k];
        if piece == "red" {
            reds += 1;
        } else if piece == "gold" {
            golds += 1;
        }
    }
    if reds > 0 && golds > 0 {
        return 0;
    }
    return reds * reds * reds - golds * golds * golds;
}

fn rateBoard() {
    let score = 0;
    for col in 0..cols {
        for row in 0..rows {
            for dir in directions {
                let endRow = row + dir.y * 3;
                if col + dir.x * 3 < cols && endRow >= 0 && endRow < rows {
                    score += rateLine(col, row, dir);
                }
            }
        }
    }
    return score;
}

fn tryMove(col, player, depth) {
    let row = freeRow(col);
    board[col][row] = player;
    let score = if depth == 0 { rateBoard() } else { bestScore(opponent(player), depth - 1) };
    board[col][row] = "";
    return score;
}

fn bestScore(player, depth) {
    let scores = legalMoves().map(|col| tryMove(col, player, depth));
    return if player == "red" { max(scores) } else { min(scores) };
}

fn deal() {
    board = [];
    for col in 0..cols {
        board.push(Array(rows).fill(""));
    }
    let player = "red";
    for i in 0..10 {
        let col = random(legalMoves());
        board[col][freeRow(col)] = player;
        player = opponent(player);
    }
}

fn setup() {
    createCanvas(cols * cell, (rows + 1) * cell);
}

fn draw() {
    deal();
    background(30, 60, 150);
    noStroke();
    for col in legalMoves() {
        let score = tryMove(col, "red", 3);
        fill(if score >= 0 { "lightgreen" } else { "pink" });
        rect(col * cell + 15, cell / 2, cell - 30, constrain(-score, -30, 30));
    }
    for col in 0..cols {
        for row in 0..rows {
            fill(if board[col][row] == "" { "white" } else { board[col][row] });
            circle((col + 0.5) * cell, height - (row + 0.5) * cell, cell * 0.8);
        }
    }
}
